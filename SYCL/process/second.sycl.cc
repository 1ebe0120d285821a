// FLAGS:
#define PLUGIN second_plugin
#define PLUGIN_NUMBER 2
#include "plugin.hpp"
