"""Questions as users put them, as typed requests that every front end builds alike.

A request's fields are named as the flags and the keys of the batch mode. Its methods check that
the fields go together, and ask the rest of the library.
"""
