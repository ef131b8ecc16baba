cimport cython

cdef int SPUR_DEPTH, ROUTE_CELLS_TO_A_SPUR, ROUTE_CELLS_TO_A_DECOY, DECOY_STEPS, FILLING_ROUNDS
cdef int CELLS_IN_ALL_SKETCHES, MOST_SKETCHES

cpdef void designed(Carver maze, Rng rng, int start, int goal, int route_cells, int wrong_turns)
@cython.locals(decoys=Paths)
cpdef list hidden_picture(Carver maze, Rng rng, int start, int goal, bytes picture)
cdef Paths _most_even_sketch(Carver maze, Rng rng, int start, int goal, int route_cells)
cpdef _remoteness(Paths paths)
@cython.locals(paths=Paths)
cdef Paths _join_ends(Carver maze, Rng rng, int start, int goal, bytes wanted, int most_cells)
cdef void _spread(Paths paths, int most_cells)
cdef void _fill(Paths paths, int most_cells)
cdef list _random_walk(Paths paths, Rng rng, int cell)
