// Swift calls Little CMS itself. The codecs report errors by `longjmp` or take variadic arguments, so CPhoto calls them.
#include <lcms2.h>
