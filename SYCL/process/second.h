// A second library, unlike application.h's.
#include "plugin.h"
