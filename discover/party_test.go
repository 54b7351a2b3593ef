package discover

import "testing"

func TestAListOfPeopleWithTheSpeakerIsOneUnit(t *testing.T) {
	checkUnits(t, mustLearn(nil),
		"for|me and my wife|at|noon", "for|Ann, Bob and I", "for|my mother in law and myself",
		"for|me zorbina and my great aunt", "to|Oslo|and|I|need|it")
}
