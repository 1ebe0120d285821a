// REQUIRES: sycl
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
//
// SYCL 2020's images, as far as they go without a device that has aspect::image.
#include "images.h"

CASE(members, RULE(sycl_images),
     "An image knows its range and pitch, and a kernel's accessor needs the aspect") {
  EXPECT_FACTS(facts_for_host(), note_images, t_queue_new());
}

CASE(on_host, RULE(sycl_images),
     "Host accessors read and write an image's pixels, and it writes them back") {
  EXPECT_FACTS(facts_for_host(), note_host_image_accessors, NULL);
}
