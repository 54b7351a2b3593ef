package discover

import "testing"

func TestPhrasesComeFromTheDictionaryAndFromUse(t *testing.T) {
	m := mustLearn(script{
		[]string{"> (dim|brighten) the (living room|kitchen|hall) (lamp|light|zorbo glow)", "> (order|send) (red|blue|green|dark) (paint|ink|chalk)"},
		nil,
	}.calls(100))
	checkUnits(t, m, "dim|the|living room|lamp", "brighten|the|kitchen|zorbo glow", "order|blue|paint")
}

func TestANameWithCapitalsIsKnownWithoutThem(t *testing.T) {
	calls := script{[]string{"> (play|stop) the (golden|silent) (record|tape|river)"}, nil}.calls(60)
	calls = append(calls, queries("play Stop Record", "I said Silent Golden")...)
	checkUnits(t, mustLearn(calls), "play|silent golden", "the|silent|river")
}
