#pragma once
#include "../base.h"
#define FACTOR (BASE + 1)
