package evalnet

func sumPortable(to *Row, rows []Row, inputs []uint16) {
	*to = Row{}
	for _, input := range inputs {
		for i, weight := range &rows[input] {
			to[i] += weight
		}
	}
}

func stepPortable(to, from *Sums, rows []Row, change *Change) {
	for side, c := range change {
		after, before := &to[side], &from[side]
		on, alsoOn, off, alsoOff := &rows[c[0]], &rows[c[1]], &rows[c[2]], &rows[c[3]]
		for i := range after {
			after[i] = before[i] + on[i] + alsoOn[i] - off[i] - alsoOff[i]
		}
	}
}

func outputPortable(mover, other *Row, weights *[2]Row) (total int32) {
	for i := range mover {
		a, b := min(max(int32(mover[i]), 0), one), min(max(int32(other[i]), 0), one)
		total += a*a*int32(weights[0][i]) + b*b*int32(weights[1][i])
	}
	return total
}

func gatherPortable(to *floatRow, rows []floatRow, inputs []uint16) {
	*to = floatRow{}
	for _, input := range inputs {
		for i, weight := range &rows[input] {
			to[i] += weight
		}
	}
}

func scatterPortable(from *floatRow, rows []floatRow, inputs []uint16) {
	for _, input := range inputs {
		row := &rows[input]
		for i, value := range from {
			row[i] += value
		}
	}
}
