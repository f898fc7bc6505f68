#pragma once

// The viewer's own few calls link to the system's OpenGL. cubist loads its functions for itself.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
