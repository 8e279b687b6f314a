package session

import (
	"strings"
	"testing"
)

func TestAHugeEstimateIsPrintedInFull(t *testing.T) {
	var out strings.Builder
	if err := (&Estimate{Workers: 1, Seconds: 86_400e6, Bytes: new(int64(8e15))}).Print(&out); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); !strings.Contains(text, "about 1,000,000 days") || !strings.Contains(text, "about 8,000,000 GB") {
		t.Error(text)
	}
}
