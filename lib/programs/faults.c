// Prints the table of faults for `syclit faults`.
#include "hooks/fault.h"

int main(void) {
  hooks_faults_print();
  return 0;
}
