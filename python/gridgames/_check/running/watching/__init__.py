"""Records how the variables of running Python code change, line by line.

These files import nothing else of the package, which a program's Python may not find.
"""
