salt_library(salt_actor_models salt_props)
target_compile_options(salt_actor_models PRIVATE $<$<CONFIG:Release>:-O1>)
