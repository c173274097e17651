"""Work that a teacher sets, a student does and hands in, and the teacher marks.

`records` are the values and `files` their form on disk. `setting` makes an exercise, `kept` stores
it, `working` gives a student its documents, and `marking` and `classroom` judge the answers.
`seal` says what other screens must hide while graded work is open.
"""
