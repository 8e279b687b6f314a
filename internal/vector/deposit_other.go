//go:build !amd64

package vector

// Deposit is described at [deposit].
func Deposit(to, masks, stream []uint64) { deposit(to, masks, stream) }
