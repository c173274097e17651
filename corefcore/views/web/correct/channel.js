// Key presses and clicks wait in one queue. Each is interpreted only after the edit before it
// has been saved and drawn, so typing fast gives the same result as typing slowly.

const RESEND_MS = 3000;

// `transmit(request)` reaches the server; `paused()` holds the queue; `redraw()` redraws.
export function createChannel({ transmit, paused, redraw }) {
  const tab = crypto.getRandomValues(new Uint32Array(2)).join("");
  const queue = [];
  let sequence = 0;
  let pending = null; // {request, after, timer, attempts}

  const numbered = (body) => ({ ...body, id: `${tab}-${++sequence}` });

  function drain() {
    while (queue.length && !pending && !paused()) queue.shift()();
    redraw();
  }

  // The server knows a request by its id, so sending it again is harmless.
  function attempt() {
    transmit({ ...pending.request, attempt: pending.attempts++ });
    pending.timer = setTimeout(() => { attempt(); redraw(); }, RESEND_MS);
  }

  function drop() {
    clearTimeout(pending?.timer);
    pending = null;
  }

  return {
    get pending() { return pending; },
    get waiting() { return queue.length; },
    get idle() { return !pending && !queue.length; },
    drain,
    enqueue(task) {
      queue.push(task);
      drain();
    },
    send(body, after) {
      pending = { request: numbered(body), after, attempts: 0 };
      attempt();
    },
    // Asks for the latest state. Nothing waits for the answer.
    sync(body) {
      if (!pending) transmit(numbered(body));
    },
    // The pending request, if this reply answers it.
    take(reply) {
      const answered = pending && reply.id === pending.request.id ? pending : null;
      if (answered) drop();
      return answered;
    },
    reset({ keepQueue = false }) {
      drop();
      if (!keepQueue) queue.length = 0;
    },
  };
}
