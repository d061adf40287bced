//! Football as a game file.

parlor_sdk::games![football::Football];
