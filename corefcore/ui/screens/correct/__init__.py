"""The Correct screen.

The browser keeps the selection and a queue of key presses (editor.js), and sends one request
at a time (channel.js). A `Desk` turns each into an edit, and `view` draws the result.
"""
