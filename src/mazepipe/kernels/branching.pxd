cimport cython

cdef int UNLIMITED, LARGE_POCKET, LONGEST_WALK
cdef double LURE

cdef void carve_path(Carver maze, list cells, int depth)
cdef list plant_wrong_turns(Carver maze, Rng rng, list route, long long count)
cdef _pockets(Carver maze)
cdef list _forks(Carver maze, Rng rng, list route, pocket_of)
cdef list _false_path(Carver maze, Rng rng, fork)
cdef list _free_neighbors(Carver maze, int cell)
cdef list allow_depth(Carver maze, list route, int depth)
@cython.locals(cell=int, state=int, sides=int)
cdef void branch_out(Carver maze, Rng rng, list active)
cdef int _ways_on(Carver maze, int cell) except -1
