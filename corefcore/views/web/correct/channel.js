// Key presses and clicks wait in one queue. Each is interpreted only after the edit before it
// has been saved and drawn, so typing fast gives the same result as typing slowly.

const ADDRESS = "/corefcore/edits";
const RETRY_MS = 500;
const SLOW_MS = 2500;
const TROUBLE = {
  403: "the server wants its link again. Open the link that it printed in another tab",
  400: "the server is another version. Reload this page",
};

async function post(body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(ADDRESS, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
  if (response && !response.ok) return { trouble: TROUBLE[response.status] ?? "the server failed; its terminal says why" };
  const answer = await response?.json().catch(() => null);
  return answer ? { answer } : { trouble: "the server is not answering", passing: true };
}

// `hear(answer, pending)` takes what the server says; `paused()` holds the queue.
export function createChannel({ hear, paused, redraw }) {
  const tab = crypto.getRandomValues(new Uint32Array(2)).join("");
  const queue = [];
  let sequence = 0;
  let pending = null; // {body, after, trouble, slow}

  const numbered = (body) => ({ ...body, tab, id: `${tab}-${++sequence}` });

  function drain() {
    while (queue.length && !pending && !paused()) queue.shift()();
    redraw();
  }

  // The server knows a request by its id, so sending it again is harmless.
  async function deliver(own) {
    const timer = setTimeout(() => { own.slow = true; redraw(); }, SLOW_MS);
    let result = await post(own.body);
    while (result.passing) {
      own.trouble = result.trouble;
      redraw();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      result = await post(own.body);
    }
    clearTimeout(timer);
    pending = null;
    hear(result.answer ?? { reply: { problem: "failed", message: `Not saved: ${result.trouble}.` } }, own);
    drain();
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
      pending = { body: body.id ? body : numbered(body), after };
      deliver(pending);
    },
    // Asks for the latest state. Nothing waits for it, and it is dropped if anything overtakes it.
    async sync(body) {
      if (pending) return;
      const [request, asked] = [numbered(body), sequence];
      const { answer } = await post(request);
      if (answer && asked === sequence && !pending) {
        hear(answer, null);
        drain();
      }
    },
    // Input that was meant for a state that never came about. Returns how much there was.
    discard() {
      const kept = queue.filter((task) => task.keep);
      const count = queue.length - kept.length;
      queue.splice(0, queue.length, ...kept);
      return count;
    },
  };
}
