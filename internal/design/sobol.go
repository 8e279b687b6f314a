package design

func saltelli(seed uint64, dimensions int) func(point int) []float64 {
	base := uniform(seed, 2*dimensions)
	return func(point int) []float64 {
		both := base(point / (dimensions + 2))
		a, b := both[:dimensions], both[dimensions:]
		switch axis := point%(dimensions+2) - 2; axis {
		case -2:
		case -1:
			return b
		default:
			a[axis] = b[axis]
		}
		return a
	}
}
