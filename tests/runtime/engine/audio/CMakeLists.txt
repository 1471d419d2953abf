salt_test(USES runtime/engine/audio)
# So that a test can count what the mixer allocates and locks.
target_link_options(test_runtime_engine_audio PRIVATE
                    LINKER:--wrap=_Znwm,--wrap=malloc,--wrap=pthread_mutex_lock)
