// A third library, with what a runtime registers beside kernels: a device_global, a specialization
// constant, a device library and a free function.
#include "plugin.h"
