"""Playing forwards in compiled code: best moves, sampled turns and exact distributions."""
