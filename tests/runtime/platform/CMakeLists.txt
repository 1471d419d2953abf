salt_test(USES runtime/engine/render runtime/platform LINKS PkgConfig::Epoxy)
add_dependencies(test_runtime_platform saltbake saltplay)
add_dependencies(test_runtime_platform mock_display)
