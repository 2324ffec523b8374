from scripts.fault_run import fault_run


def test_killed_commands_and_servers_are_mended_by_running_again(tmp_path):
    trials = list(fault_run(tmp_path, kills=4, turns=("update", "analyse", "first load", "update")))
    assert [trial.fault for trial in trials] == [""] * 4
