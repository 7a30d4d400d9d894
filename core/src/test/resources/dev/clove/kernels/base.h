#ifndef BASE_H
#define BASE_H
#include "parts/factor.h"
#define BASE 4
#endif
