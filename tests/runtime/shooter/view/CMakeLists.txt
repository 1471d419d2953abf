salt_test(USES common/gl baker/library runtime/app)
add_dependencies(test_runtime_shooter_view saltbake saltplay)
