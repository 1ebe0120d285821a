#include "../facts.h"

void note_images(facts *found, t_queue queue);
// Host accessors read an image, write a pixel, and read a sampled image.
void note_host_image_accessors(facts *found, t_queue queue);
