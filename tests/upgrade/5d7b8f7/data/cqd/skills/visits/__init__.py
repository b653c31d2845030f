from mycroft.skills.common_query_skill import CommonQuerySkill, CQSMatchLevel


class Visits(CommonQuerySkill):
    def CQS_match_query_phrase(self, phrase):
        if phrase != "count my visit":
            return None
        return phrase, CQSMatchLevel.EXACT, f"{self.settings.get('visits', 0)} before this one."

    def CQS_action(self, phrase, data):
        self.settings["visits"] = self.settings.get("visits", 0) + 1
        self.settings.setdefault("guests", {"names": ["Zoë"], "welcome": True})


def create_skill():
    return Visits()
