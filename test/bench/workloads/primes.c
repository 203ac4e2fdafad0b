// A Python extension, which counts the primes below a number.

#include <Python.h>

__attribute__((noinline)) static int isPrime(long Number) {
  for (long Divisor = 2; Divisor * Divisor <= Number; ++Divisor)
    if (Number % Divisor == 0)
      return 0;
  return 1;
}

static PyObject *countPrimes(PyObject *Module, PyObject *Limit) {
  (void)Module;
  long Count = 0;
  for (long Number = PyLong_AsLong(Limit); --Number >= 2;)
    Count += isPrime(Number);
  return PyLong_FromLong(Count);
}

static PyMethodDef Methods[] = {{"count", countPrimes, METH_O, NULL}, {0}};
static PyModuleDef Primes = {PyModuleDef_HEAD_INIT, .m_name = "primes",
                             .m_methods = Methods};

// NOLINTNEXTLINE(readability-identifier-naming): Python chooses the name.
PyMODINIT_FUNC PyInit_primes(void) { return PyModule_Create(&Primes); }
