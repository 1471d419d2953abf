include(GNUInstallDirs)

install(TARGETS saltbake saltworks_cache EXPORT package
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${salt_public_headers}/ TYPE INCLUDE)
install(TARGETS saltplay)
# Not below lib/, where a project with no compiler would not know to look.
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/Saltworks)
install(EXPORT package NAMESPACE Saltworks:: FILE SaltworksTargets.cmake
        DESTINATION ${package_folder})
install(FILES cmake/SaltworksConfig.cmake cmake/SaltworksBake.cmake DESTINATION ${package_folder})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${salt_version})
set(CPACK_PACKAGE_CONTACT "The Saltworks developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The GL libraries are opened at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ${salt_reader_packages})
include(CPack)
