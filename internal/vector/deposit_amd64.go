package vector

import "golang.org/x/sys/cpu"

// Deposit is described at [deposit].
func Deposit(to, masks, stream []uint64) {
	if AVX2 && cpu.X86.HasBMI2 {
		depositBMI2(to[:len(masks)], masks, stream)
	} else {
		deposit(to, masks, stream)
	}
}

//go:noescape
func depositBMI2(to, masks, stream []uint64)
