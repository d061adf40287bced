//! Bomber as a game file.

parlor_sdk::games![bomber::Bomber];
