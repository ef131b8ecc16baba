cimport cython

cdef int UNVISITED, IN_MAZE, FRONTIER, STEPS_BETWEEN_REPORTS

@cython.locals(cell=Py_ssize_t, pattern=Py_ssize_t)
cpdef void backtracker(Carver maze, Rng rng)

@cython.locals(frontier="int[::1]")
cpdef void prim(Carver maze, Rng rng)

@cython.locals(walls="int[::1]", trees="int[::1]", wall=int)
cpdef void kruskal(Carver maze, Rng rng)
@cython.locals(walls="int[::1]", count=int)
cdef int[::1] _inner_walls(Table table)
cdef void _shuffle(int[::1] walls, Rng rng)

@cython.locals(last_exit="unsigned char[::1]")
cpdef void wilson(Carver maze, Rng rng)
cdef void _show_walk(Carver maze, unsigned char[::1] last_exit, int cell)

cpdef void aldous_broder(Carver maze, Rng rng)

@cython.locals(cell=int, hunt_from=int)
cpdef void hunt_and_kill(Carver maze, Rng rng)

@cython.locals(active="int[::1]")
cpdef void growing_tree(Carver maze, Rng rng, double newest, double oldest)

@cython.locals(cell=int, to_remove=int)
cpdef void braid(Carver maze, Rng rng, double fraction)
