#pragma once

// A private copy under another name, so that a host can link its own.
#define tinyobj cubist_tinyobj // NOLINT(readability-identifier-naming)
#include <tiny_obj_loader.h>
