import Foundation
import Rostrum
import RostrumMedia

/// Headless Chromium, driven through its DevTools pipe, so that pages get a real mouse, keyboard and downloads.
final class ReviewBrowser {
    struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    /// The exceptions and errors that pages have reported.
    private(set) var errors: [String] = []
    /// The kinds of dialog that pages have opened. Each is accepted.
    private(set) var dialogs: [String] = []

    private let process = Process()
    private let (commands, replies) = (Pipe(), Pipe())
    private var unread = Data()
    private var lastID = 0
    private var session: String?

    init() throws {
        // A shared browser outlives the tests, so its own shell removes its profile.
        let script = """
            profile=$(mktemp -d -t rostrum-test-XXXXXX) || exit
            timeout 1800 chromium --user-data-dir="$profile" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1
            rm -rf "$profile"
            """
        process.executableURL = URL(fileURLWithPath: "/bin/sh")
        process.arguments = [
            "-c", script, "sh", "--headless",
            "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run", "--mute-audio",
            "--window-size=1200,760", "--remote-debugging-pipe",
        ]
        (process.standardInput, process.standardOutput) = (commands, replies)
        try process.run()
        let target = try send("Target.createTarget", ["url": "about:blank"])["targetId"] ?? ""
        session = try send("Target.attachToTarget", ["targetId": target, "flatten": true])["sessionId"] as? String
        for domain in ["Runtime", "Page", "Log"] { try send("\(domain).enable") }
    }

    deinit {
        // Chromium ends when its pipe does.
        try? commands.fileHandleForWriting.close()
        _ = try? replies.fileHandleForReading.readToEnd()
    }

    /// Opens a review page. Headless Chromium cannot show a save dialog, so the page saves by a download beside it.
    func open(_ page: URL) throws {
        let folder = page.deletingLastPathComponent().path
        try send("Browser.setDownloadBehavior", ["behavior": "allow", "downloadPath": folder, "eventsEnabled": true])
        try post("Page.navigate", ["url": page.absoluteString])
        while try receive()["method"] as? String != "Page.loadEventFired" {}
        let _: Bool = try value("delete window.showSaveFilePicker")
    }

    /// Saves the track by the page's button, and waits until the file is whole.
    func save() throws {
        try post(
            "Runtime.evaluate",
            ["expression": "document.querySelector('[data-command=save]').click()", "userGesture": true])
        while try receive()["method"] as? String != "Browser.downloadWillBegin" {}
        while true {
            let message = try receive()
            let state = (message["params"] as? [String: Any])?["state"] as? String
            if message["method"] as? String == "Browser.downloadProgress", state != "inProgress" { return }
        }
    }

    /// The value of a script, once the page has drawn. A promise is waited for.
    func value<Value: Decodable>(_ script: String) throws -> Value {
        let expression = "new Promise(requestAnimationFrame).then(async () => JSON.stringify(await (\(script))))"
        let reply = try send("Runtime.evaluate", ["expression": expression, "awaitPromise": true])
        guard reply["exceptionDetails"] == nil, let text = (reply["result"] as? [String: Any])?["value"] as? String
        else { throw Failure(description: "\(script) gave \(reply)") }
        return try JSONDecoder().decode(Value.self, from: Data(text.utf8))
    }

    func wait(until condition: String) throws {
        let _: Bool = try value(
            """
            (async () => {
              const end = performance.now() + 60000;
              while (!(\(condition))) {
                if (performance.now() > end) throw new Error("It never came true");
                await new Promise((resume) => setTimeout(resume, 20));
              }
              return true;
            })()
            """)
    }

    /// Presses each key in turn. `Control+z` and `Shift+d` hold a modifier.
    func press(_ keys: String...) throws {
        for key in keys {
            let parts = key.split(separator: "+").map(String.init)
            let modifiers = (parts.contains("Control") ? 2 : 0) + (parts.contains("Shift") ? 8 : 0)
            for type in ["keyDown", "keyUp"] {
                try send("Input.dispatchKeyEvent", ["type": type, "key": parts.last ?? key, "modifiers": modifiers])
            }
        }
    }

    /// An element's left, top, width and height on the page.
    func box(of selector: String) throws -> [Double] {
        try value(
            "Object.values(Rect.from((side) => document.querySelector('\(selector)').getBoundingClientRect()[side]))")
    }

    /// Red, green and blue as they are on the screen, `down` of the way down the middle of an element.
    func colour(of selector: String, down: Double) throws -> [Int] {
        let box = try box(of: selector)
        let (x, y): (Double, Double) = (box[0] + box[2] / 2, box[1] + box[3] * down)
        return try screenshot(x: x, y: y, width: 1, height: 1).rgba.prefix(3).map(Int.init)
    }

    func screenshot(x: Double, y: Double, width: Double, height: Double) throws -> Picture {
        let clip = ["x": x, "y": y, "width": width, "height": height, "scale": 1].mapValues { $0.rounded() }
        let encoded = try send("Page.captureScreenshot", ["clip": clip])["data"] as? String ?? ""
        return try PhotoReader.picture(.data(Data(base64Encoded: encoded) ?? Data()), limits: Limits())
    }

    /// Types into the field that has the focus.
    func type(_ text: String) throws { try send("Input.insertText", ["text": text]) }

    /// Drags from the middle of an element, by pixels of the page.
    func drag(_ selector: String, across: Double, down: Double = 0) throws {
        let _: Bool = try value("document.querySelector('\(selector)').scrollIntoView({ block: 'nearest' }), true")
        let box = try box(of: selector)
        try drag(x: box[0] + box[2] / 2, y: box[1] + box[3] / 2, across: across, down: down)
    }

    func drag(x: Double, y: Double, across: Double, down: Double = 0, holdingControl: Bool = false) throws {
        for (type, share) in [("mousePressed", 0), ("mouseMoved", 0.5), ("mouseMoved", 1), ("mouseReleased", 1)] {
            let (atX, atY): (Double, Double) = (x + across * share, y + down * share)
            let buttons = type == "mouseReleased" ? 0 : 1
            try send(
                "Input.dispatchMouseEvent",
                [
                    "type": type, "x": atX, "y": atY, "button": "left", "buttons": buttons, "clickCount": 1,
                    "modifiers": holdingControl ? 2 : 0,
                ])
        }
    }

    /// Sets a field or a menu, as leaving it would.
    func enter(_ text: String, into id: String) throws {
        let _: Bool = try value("Object.assign(byId('\(id)'), { value: '\(text)' }).dispatchEvent(new Event('change'))")
    }

    @discardableResult
    private func send(_ method: String, _ parameters: [String: Any] = [:]) throws -> [String: Any] {
        let id = try post(method, parameters)
        while true {
            let message = try receive()
            guard message["id"] as? Int == id else { continue }
            guard let result = message["result"] as? [String: Any] else { throw Failure(description: "\(message)") }
            return result
        }
    }

    @discardableResult
    private func post(_ method: String, _ parameters: [String: Any]) throws -> Int {
        lastID += 1
        var message: [String: Any] = ["id": lastID, "method": method, "params": parameters]
        if !method.hasPrefix("Browser.") { message["sessionId"] = session }
        try commands.fileHandleForWriting.write(contentsOf: JSONSerialization.data(withJSONObject: message) + [0])
        return lastID
    }

    private func receive() throws -> [String: Any] {
        while !unread.contains(0) {
            let more = replies.fileHandleForReading.availableData
            guard !more.isEmpty else { throw Failure(description: "Chromium ended, or is not installed") }
            unread.append(more)
        }
        let text = unread.prefix { $0 != 0 }
        unread = Data(unread.dropFirst(text.count + 1))
        let message = try JSONSerialization.jsonObject(with: text) as? [String: Any] ?? [:]
        try note(message["method"] as? String, message["params"] as? [String: Any] ?? [:])
        return message
    }

    private func note(_ event: String?, _ details: [String: Any]) throws {
        let isError = (details["entry"] as? [String: Any])?["level"] as? String == "error"
        if event == "Runtime.exceptionThrown" || isError { errors.append("\(details)") }
        guard event == "Page.javascriptDialogOpening" else { return }
        dialogs.append(details["type"] as? String ?? "")
        try post("Page.handleJavaScriptDialog", ["accept": true])
    }
}
