#include "../facts.h"

void note_host_accessors(facts *found, t_queue queue);
void note_kernel_accessors(facts *found, t_queue queue);
void note_local_accessors(facts *found, t_queue queue);
