//! Comets as a game file.

parlor_sdk::games![comets::Comets];
