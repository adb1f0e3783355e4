package hiddencheck

import (
	"reflect"
	"testing"

	"example.com/envfile"
)

func TestHiddenParse(t *testing.T) {
	got, err := envfile.Parse("# settings\n#OLD=1\nOPTS=a=b\nPAD=xy==\nTAG=v#2\n")
	want := envfile.Env{"OPTS": "a=b", "PAD": "xy==", "TAG": "v#2"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
