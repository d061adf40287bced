//! Rally as a game file.

parlor_sdk::games![rally::Rally];
