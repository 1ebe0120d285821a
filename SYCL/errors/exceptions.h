#include "../facts.h"

void note_exceptions(facts *found, t_queue queue);
// Neither it nor its context has an async_handler.
t_queue queue_without_handlers(void);
