"""The SAM template, with its references resolved as they stand on this machine."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from easefit.home import HOME

STACK, ACCOUNT, REGION = "easefit", "123456789012", "us-east-1"
type Properties = dict[str, Any]

_ARNS = {
    "AWS::DynamoDB::Table": f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{{}}",
    "AWS::Serverless::Function": f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:{{}}",
    "AWS::Serverless::StateMachine": f"arn:aws:states:{REGION}:{ACCOUNT}:stateMachine:{{}}",
    "AWS::SQS::Queue": f"arn:aws:sqs:{REGION}:{ACCOUNT}:{{}}",
    "AWS::S3::Bucket": "arn:aws:s3:::{}",
}


class _Loader(yaml.SafeLoader):
    """Reads `!Ref x` as `{"Ref": x}`."""


def _intrinsic(loader: yaml.SafeLoader, tag: str, node: yaml.Node) -> dict[str, Any]:
    value = loader.construct_sequence(node, deep=True) if isinstance(node, yaml.SequenceNode) else node.value
    return {tag if tag == "Ref" else f"Fn::{tag}": value}


_Loader.add_multi_constructor("!", _intrinsic)


class Template:
    def __init__(self) -> None:
        self.source: dict[str, Any] = yaml.load((HOME / "template.yaml").read_text("utf-8"), _Loader)
        self._values = {name: spec["Default"] for name, spec in self.source["Parameters"].items()}
        self._values |= {"AWS::StackName": STACK, "AWS::AccountId": ACCOUNT, "AWS::Region": REGION}
        self._values |= {"AWS::Partition": "aws"}

    def resources(self, kind: str) -> Iterator[tuple[str, Properties]]:
        """Each resource's logical name and resolved properties."""
        for name, resource in self.source["Resources"].items():
            if resource["Type"] == kind:
                yield name, self.resolve(resource["Properties"])

    def events(self, kind: str) -> Iterator[tuple[str, Properties]]:
        """Each function's events of one type."""
        for name, function in self.resources("AWS::Serverless::Function"):
            for event in function.get("Events", {}).values():
                if event["Type"] == kind:
                    yield name, event["Properties"]

    def resolve(self, value: Any) -> Any:
        match value:
            case {"Ref": name} | {"Fn::GetAtt": name}:
                return self.value_of(name)
            case {"Fn::Sub": str(text)}:
                return re.sub(r"\$\{(.+?)\}", lambda match: str(self.value_of(match[1])), text)
            case dict():
                return {key: self.resolve(item) for key, item in value.items()}
            case list():
                return [self.resolve(item) for item in value]
        return value

    def value_of(self, reference: str) -> Any:
        """A resource is called by its logical name, unless the template names it."""
        logical, _, attribute = reference.partition(".")
        if not (resource := self.source["Resources"].get(logical)):
            return self._values.get(reference)
        properties = resource.get("Properties", {})
        name = self.resolve(properties.get("BucketName") or properties.get("Name") or logical)
        return _ARNS.get(resource["Type"], "{}").format(name) if attribute == "Arn" else name
