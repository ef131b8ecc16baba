cimport cython

cdef int NORTH, EAST, SOUTH

cpdef void binary_tree(Carver maze, Rng rng, int across, int upright, double horizontal)
cpdef void sidewinder(Carver maze, Rng rng, int width, double horizontal)

@cython.locals(following="int[::1]", preceding="int[::1]", row_start=int, last_row=bint)
cpdef void eller(Carver maze, Rng rng, int width, double horizontal)

@cython.locals(rooms="int[::1]")
cpdef void division(Carver maze, Rng rng, int width, double horizontal, int room_size)
cdef inline int _push(int[::1] rooms, int top, int corner, int columns, int rows) except -1
cdef void _build_wall(Carver maze, int first, int stride, int length, int side, int door)

@cython.locals(row_start=int, cell=int)
cpdef void corridor(Carver maze, int width)
