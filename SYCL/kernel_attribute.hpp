// clang-tidy reads a companion as plain C++, which has no kernel attributes.
#ifdef SYCL_LANGUAGE_VERSION
#define KERNEL_ATTRIBUTE(attribute) [[sycl::attribute]]
#else
#define KERNEL_ATTRIBUTE(attribute)
#endif
