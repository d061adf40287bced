//! Snake as a game file.

parlor_sdk::games![snake::Snake];
