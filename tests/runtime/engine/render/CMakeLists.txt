salt_test(USES common/gl baker/kinds/light runtime/engine/render LINKS PkgConfig::Epoxy)
add_dependencies(test_runtime_engine_render saltbake)
