mod betting;
mod blinds;
mod pots;
mod proof;
mod random;
mod recorded;
mod strategies;
mod support;
