"""The Correct screen.

The browser keeps the selection and a queue of key presses, and posts one request at a time to
`endpoint`. A `Desk` turns each into an edit, and `view` draws the result. A request names all that
it depends on, so neither a rerun of the page nor a restart of the server can lose or misplace it.
"""
