//! Arena as a game file.

parlor_sdk::games![arena::Arena];
