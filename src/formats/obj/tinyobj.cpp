#define TINYOBJLOADER_IMPLEMENTATION
#include "formats/obj/tinyobj.hpp"
