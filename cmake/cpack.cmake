set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The cubist authors")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Libraries, headers and programs for Blockbench, Bedrock, Java Edition, OBJ, glTF and PMX.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET cubist-viewer)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-droid-fallback")
endif()

# A GL driver, and what a program needs to be built against the libraries.
set(recommended
  libgl1-mesa-dri pkg-config libglm-dev libexpected-dev libfmt-dev libhwy-dev libsimdjson-dev
  libzip-dev libdeflate-dev libspng-dev
  libwebp-dev libdraco-dev libmeshoptimizer-dev libbullet-dev libegl-dev)
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
