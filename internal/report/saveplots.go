package report

import "github.com/marchlands/marchlands/internal/store"

// SavePlots draws a summary's figures.
func SavePlots(run *store.Run, s *Summary) error {
	a, err := analyse(run)
	if err != nil {
		return err
	}
	return savePlots(run, a, s)
}
