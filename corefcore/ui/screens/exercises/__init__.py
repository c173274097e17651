"""The Exercises screen. Students work in Correct's editor and Hierarchy's tree, which the page
hands to it.
"""
