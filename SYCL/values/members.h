#include "../facts.h"

typedef enum subject { VECTORS, GEOMETRY, INDICES } subject;
// With no queue, on the host.
void note_members(facts *found, t_queue queue, subject about);
