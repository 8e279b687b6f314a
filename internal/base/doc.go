// Package base groups what every stage may use. Nothing in it knows of the game.
//
//   - rng gives each purpose its own stream of random numbers.
//   - ahead spreads work over goroutines, and keeps its results in order.
//   - engine hashes the code that plays games.
//   - disk writes a file whole or not at all.
//   - heap keeps down the memory of tables and reports.
//   - scrub makes text safe for a terminal, a shell or a stranger.
//   - words writes numbers as sentences have them.
//   - exit has the exit codes, and errors that carry one.
package base
