undula_test(fuzz SOURCES case_test.cpp text_test.cpp LIBRARIES fuzzer undula_reading)
