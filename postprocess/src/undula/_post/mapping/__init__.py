"""Maps, and what is drawn on them: the ground, marks, names, colours and the margin."""
